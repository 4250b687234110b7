import usual from "../../playwright.config.js";

export default { ...usual, testDir: ".", outputDir: "../../test-results/stress", workers: 1, timeout: 0 };
