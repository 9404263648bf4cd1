// Runs the command, and opens its pages in Chromium with the network off.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGES = join(ROOT, "build/report/pages");
const loadTool = createRequire(join(ROOT, "build/report/tools/package.json"));
mkdirSync(PAGES, { recursive: true });

// In PAGES, with the command on the PATH.
export function run(program, words, options = {}) {
  const env = { ...process.env, PATH: `${join(ROOT, "build/dev/bin")}:${process.env.PATH}` };
  return spawnSync(program, words, {
    cwd: PAGES,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
    ...options,
  });
}

export function output(program, words, options) {
  const { status, stdout, stderr } = run(program, words, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

// Writes NAME.csv and NAME.html, and gives the result as --json prints it.
export function analyze(name, columns, flags = []) {
  const quoted = (cell) => (typeof cell === "string" ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lists = [...columns.values()];
  const rows = lists[0].map((_, row) => lists.map((list) => list[row]));
  const lines = [[...columns.keys()], ...rows].map((cells) => `${cells.map(quoted).join(",")}\n`);
  writeFileSync(join(PAGES, `${name}.csv`), lines.join(""));
  const words = ["analyze", `${name}.csv`, ...flags, "--json", "--report", `${name}.html`];
  return JSON.parse(output("causant", words));
}

export function launch() {
  return loadTool("playwright-core").chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

// Fails if, while `use` has the page, it throws, complains or asks for any other file.
export async function withPage(browser, name, use, options = {}) {
  const page = await browser.newPage({
    offline: true,
    viewport: { width: 1280, height: 900 },
    ...options,
  });
  const address = pathToFileURL(join(PAGES, `${name}.html`)).href;
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  await page.goto(address);
  assert.deepEqual(faults, []);
  await use(page);
  assert.deepEqual(faults, []);
  await page.close();
}

export async function accessFaults(page) {
  await page.evaluate(loadTool("axe-core").source);
  const { violations } = await page.evaluate("axe.run()");
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

export function boxes(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
}

export function pickedPair(page) {
  return page.locator("#pairs select").evaluateAll((lists) => lists.map(({ value }) => value));
}

export async function pickPair(page, x, y) {
  await page.getByLabel("Column across").selectOption(x);
  await page.getByLabel("Column up").selectOption(y);
}
