// Writes the manual's picture, of the report on Auto MPG, to the path that it is given.
import { join } from "node:path";
import { launch, output, pickPair, ROOT, withPage } from "./harness.js";

const table = join(ROOT, "examples/auto_mpg.csv");
output("causant", ["analyze", table, "--categorical", "origin", "--report", "auto_mpg.html"]);
const browser = await launch();
// Without what is not a figure.
const content = `
  section:not(#pairs, #graph), section > p, #graph > .explorer ~ *, footer { display: none }
  body { padding-block: 32px 8px }
  h2 { margin-top: 1.6rem }`;
await withPage(browser, "auto_mpg", async (page) => {
  await page.addStyleTag({ content });
  await pickPair(page, "horsepower", "mpg");
  await page.locator(".edge").evaluateAll((edges) => {
    const edge = edges.find(({ __data__: { from, to } }) => from === "modelyear" && to === "mpg");
    edge.dispatchEvent(new Event("click"));
  });
  await page.locator("body").screenshot({ path: process.argv[2] });
});
await browser.close();
