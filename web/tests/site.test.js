// Plays the built site in headless Chromium. `web/test` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const { SITE, DESKTOP, BROWSER, PICTURES } = process.env;
const SUB_PATH = "/some/folder/";
// No type for WebAssembly, as on a plain file server.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const name = pathname.slice(SUB_PATH.length) || "index.html";
  const bytes = pathname.startsWith(SUB_PATH) && (await readFile(join(SITE, name)).catch(() => null));
  response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(bytes || "");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const ROOT = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;

const browser = await chromium.launch({
  executablePath: BROWSER,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(() => Promise.all([browser.close(), server.close()]));

/** Opens a page, which must log no error before its test ends. */
async function open(t, address, { before, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, locale: "en-US", ...options });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const errors = [];
  page.fetched = [];
  page.on("request", (request) => page.fetched.push(request.url()));
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (it) => (it.type() === "error" || /%cERROR/.test(it.text())) && errors.push(it.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  if (before) await page.addInitScript(before);
  await page.goto(ROOT + address);
  return page;
}

const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

async function started(page) {
  await page.locator("#cover").waitFor({ state: "hidden" });
  await frames(page, 12);
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.down(key);
    await frames(page, 2);
    await page.keyboard.up(key);
    await frames(page, 3);
  }
}

async function click(page, x, y) {
  await page.mouse.move(x, y);
  await frames(page, 2);
  await page.mouse.down();
  await page.mouse.up();
  await frames(page, 4);
}

async function picture(page, name) {
  if (PICTURES) await page.screenshot({ path: join(PICTURES, `${name}.png`) });
}

/** The share of the screen's pixels that differ after an action. */
async function changeBy(page, action) {
  const shot = async () => (await page.screenshot()).toString("base64");
  const before = await shot();
  await action();
  return page.evaluate(
    async (shots) => {
      const pixels = async (shot) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer);
      };
      const [a, b] = await Promise.all(shots.map(pixels));
      return a.filter((pixel, at) => pixel !== b[at]).length / a.length;
    },
    [before, await shot()],
  );
}

/** Waits until a mode's save matches, and returns it. */
async function saved(page, mode, pattern) {
  const read = ([key, pattern]) => new RegExp(pattern).test(localStorage.getItem(key)) && localStorage.getItem(key);
  return (await page.waitForFunction(read, [`reward_demo/${mode}`, pattern.source])).jsonValue();
}

test("a run is played by clicks and keys, goes on after a reload, and opens the inspector", async (t) => {
  const page = await open(t, "");
  await started(page);
  await click(page, 300, 650);
  await press(page, "7", "Enter", "Enter");
  await saved(page, "dungeon", /seed:7,/);
  await click(page, 788, 330);
  await saved(page, "dungeon", /picks:1,/);
  await picture(page, "dungeon");

  await page.reload();
  await started(page);
  assert.ok((await changeBy(page, () => press(page, "Enter"))) > 0.3);
  assert.ok((await changeBy(page, () => press(page, "F1"))) > 0.3);
  await picture(page, "inspector");
  await press(page, "F1");
  await page.evaluate(() => localStorage.clear());
  await press(page, "Escape", "t");
  assert.match(await saved(page, "dungeon", /seed:7,/), /picks:1,/);
  assert.ok(!page.fetched.some((url) => url.endsWith(".ttf")), "English needs no large font");
});

test("an address starts a mode and a seed, on a canvas that fills the window and takes touches", async (t) => {
  const viewport = { width: 960, height: 540 };
  const page = await open(t, "?mode=gauntlet&seed=7&utm_source=x", { viewport, hasTouch: true });
  await started(page);
  assert.deepEqual(await page.locator("#game").boundingBox(), { x: 0, y: 0, ...viewport });
  const before = await saved(page, "gauntlet", /seed:7,/);
  await picture(page, "gauntlet");
  await page.touchscreen.tap(590, 260);
  await page.waitForFunction((before) => localStorage.getItem("reward_demo/gauntlet") !== before, before);
  await page.setViewportSize({ width: 700, height: 320 });
  await frames(page, 4);
  assert.deepEqual(await page.locator("#game").boundingBox(), { x: 0, y: 0, width: 700, height: 320 });
});

test("the abyss plays, in the browser's language", async (t) => {
  const page = await open(t, "?mode=abyss&seed=7", { locale: "zh-CN" });
  await started(page);
  await press(page, "Enter", "z", "z");
  await saved(page, "abyss", /battle:Some/);
  await picture(page, "abyss");
});

test("the large font is fetched when a character is typed that the small one lacks", async (t) => {
  const page = await open(t, "?lang=zh&inspector");
  await started(page);
  await picture(page, "title_chinese");
  await click(page, 60, 89);
  assert.ok(!page.fetched.some((url) => url.endsWith(".ttf")));
  const font = page.waitForResponse((response) => response.url().endsWith(".ttf") && response.ok());
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "饕餮");
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await (await font).finished();
  await frames(page, 8);
  await picture(page, "large_font");
});

test("each mode pays as on the desktop", async (t) => {
  for (const mode of ["dungeon", "gauntlet", "abyss"]) {
    const page = await open(t, `?mode=${mode}&seed=7&headless&json`);
    const desktop = execFileSync(DESKTOP, ["--mode", mode, "--seed", "7", "--headless", "--json", "--builtin"]);
    assert.equal(await page.getByText('"digest"').textContent(), desktop.toString().trim());
  }
});

const STORAGE_FAULTS = {
  full: () => {
    for (let size = 1 << 22, key = 0; size > 0; size >>= 1) {
      try {
        for (;;) localStorage.setItem(key++, "x".repeat(size));
      } catch {}
    }
  },
  blocked: () => {
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  },
};
for (const [fault, before] of Object.entries(STORAGE_FAULTS)) {
  test(`${fault} storage is told, and the run goes on from the title`, async (t) => {
    const page = await open(t, "?seed=7", { before });
    await page.waitForEvent("console", (it) => it.text().includes("cannot save"));
    await started(page);
    await press(page, "1");
    await page.waitForTimeout(2000);
    await picture(page, `${fault}_storage`);
    // A new run would show the talents again.
    assert.ok((await changeBy(page, () => press(page, "Escape", "t", "Enter").then(() => frames(page, 10)))) < 0.1);
  });
}

test("the page says that WebGL2 is missing, and what is wrong with its address", async (t) => {
  const without = await open(t, "", { before: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  await without.getByText("needs WebGL2").waitFor();
  assert.ok(!without.fetched.some((url) => url.endsWith(".wasm")));
  const wrong = await open(t, "?mode=<b>castle</b>");
  await wrong.getByText("invalid value '<b>castle</b>'").waitFor();
});

test("the playground shows errors, odds and plots, and hands its text back", async (t) => {
  const page = await open(t, "playground.html", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("row", { name: /crown item 1%/ }).click();
  await page.getByRole("img", { name: /chance of crown/ }).waitFor();
  await page.getByLabel("floor").fill("3");
  await page.getByRole("row", { name: /gold currency 100%.* 9\.5/ }).waitFor();
  await picture(page, "playground");

  const text = page.getByLabel("The table file");
  await text.fill('(version: 1,\n loot: {"a": Itme("b")})');
  await page.getByRole("button", { name: "Go to line 2" }).waitFor();
  await picture(page, "playground_error");
  const table = '(version: 1, loot: {"宝箱": Chance(0.25, Item("<b>剑</b>"))})';
  await text.fill(table);
  await page.getByRole("row", { name: "<b>剑</b> item 25%" }).waitFor();
  await picture(page, "playground_chinese");

  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), table);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
  assert.equal(await readFile(await download.path(), "utf8"), table);
  await page.reload();
  await page.getByRole("row", { name: /剑/ }).waitFor();
});

test("the playground takes an edit in the middle of a long simulation", async (t) => {
  const page = await open(t, "playground.html");
  await page.getByRole("row", { name: /gold/ }).waitFor();
  await page.getByLabel("Rolls to simulate").selectOption("100000000");
  await page.getByRole("button", { name: "Simulate" }).click();
  await page.getByText(/\d,\d{3} rolled/).waitFor();
  assert.ok(await page.getByRole("button", { name: "Stop" }).isVisible());
  await page.getByLabel("The table file").fill('(version: 1, loot: {"a": Item("b")})');
  await page.getByRole("row", { name: "b item 100%" }).waitFor();
});
