// What the tests of the lesson editor and of class copies share.

import type { Page } from "@playwright/test";
import { expect, open, press, settled } from ".";
import { link } from "./deck";

export const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const list = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });
export const steps = (page: Page) =>
  page.getByRole("list", { name: "Steps of the lesson", exact: true }).getByRole("button");
export const script = (page: Page) => page.getByRole("region", { name: "Lesson", exact: true });
export const saved = (page: Page) => expect(page.getByText("Saved", { exact: true })).toBeVisible();

/** Follows a link to another page of the app, and waits for its figures. */
export async function follow(page: Page, name: string) {
  const changed = page.evaluate(
    () => new Promise((done) => addEventListener("hashchange", () => setTimeout(done), { once: true })),
  );
  await link(page, name).click();
  await changed;
  await settled(page);
}

export async function addStep(page: Page, heading: string, caption = "") {
  await press(page, "Add as step");
  await box(page, "Heading").fill(heading);
  await box(page, "Caption").fill(caption);
}

/** Starts a lesson of one step, on the playground's first scene. */
export async function writeLesson(page: Page, title: string, caption = "There are {keys} keys.") {
  await open(page, "#/lessons");
  await follow(page, "New lesson");
  await box(page, "Lesson title").fill(title);
  await addStep(page, "First", caption);
  await saved(page);
}
