// Takes over the page if the app stops. It needs nothing of the app, so it works after running out of memory too.
{
  let lastGood = "#/play";
  let hasStopped = false;

  /** A scene that was still on show when the user next acted did not cause the stop. @param {Event} event */
  function guard(event) {
    if (hasStopped) {
      // The app's own listeners would go on working with whatever state it broke off in.
      event.stopImmediatePropagation();
      if (event.type === "hashchange") location.reload();
    } else if (document.querySelector("main[aria-busy=false]:not(:has(.message.problem))")) {
      lastGood = event instanceof HashChangeEvent ? new URL(event.oldURL).hash : location.hash;
    }
  }

  /** Rust's panics end in a trap, and browsers name an overflowing stack in two ways. @param {unknown} error */
  function stop(error) {
    const isFatal = error instanceof Error && /^(Runtime|Range|Internal)Error$/.test(error.name);
    const notice = document.querySelector("template");
    if (!isFatal || hasStopped || !notice) return;
    hasStopped = true;
    document.body.replaceChildren(notice.content);
    const reload = document.querySelector("button");
    reload?.focus();
    reload?.addEventListener("click", () => {
      if (location.hash === lastGood) location.reload();
      else location.hash = lastGood;
    });
  }

  for (const type of ["pointerdown", "keydown", "hashchange"]) addEventListener(type, guard, true);
  addEventListener("error", (event) => stop(event.error));
  addEventListener("unhandledrejection", (event) => stop(event.reason));
}
