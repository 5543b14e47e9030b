// Loads the game, and gives it what it needs of the page. `platform/web.rs` is the other end.

import { GAME_BYTES } from "./build.js";
import { byId } from "./dom.js";
import start from "./reward_demo.js";

const ENGLISH = {
  loading: "Loading…",
  starting: "Starting…",
  noWebGl: "The game needs WebGL2, which this browser lacks or has turned off. The playground works without it.",
  noDownload: "The game could not be loaded. Reload the page to try again.",
  crashed: "The game has stopped on an error. Reload the page to continue from the last save.",
  badAddress: "The address has a mistake:",
  upright: "Turn the screen sideways to play.",
  playground: "Playground: try your own loot table",
};
/** @type {typeof ENGLISH} */
const CHINESE = {
  loading: "正在加载…",
  starting: "正在启动…",
  noWebGl: "游戏需要 WebGL2，而此浏览器不支持或已将其关闭。试验场无需 WebGL2。",
  noDownload: "游戏加载失败。请刷新页面重试。",
  crashed: "游戏因错误而停止。刷新页面即可从最近的存档继续。",
  badAddress: "网址有误：",
  upright: "请将屏幕横过来游玩。",
  playground: "试验场：试试你自己的掉落表",
};

const query = new URLSearchParams(location.search);
const isChinese = /^zh/i.test(query.get("lang") ?? navigator.language);
const words = isChinese ? CHINESE : ENGLISH;
const cover = byId("cover", HTMLElement);
const progress = byId("progress", HTMLProgressElement);
const canvas = byId("game", HTMLCanvasElement);

/** @param {string} text */
function say(text) {
  cover.hidden = false;
  page.showLink(true);
  progress.hidden = text !== words.loading && text !== words.starting;
  byId("status", HTMLElement).textContent = text;
}

/**
 * Sites on one host share their storage.
 * @param {string} name
 */
const storageKey = (name) => `reward_demo/${name}`;

const page = {
  query: () => [...query].flat(),
  now: () => Date.now(),
  print: say,
  /** @param {string} problem */
  printError: (problem) => say(`${words.badAddress} ${problem}`),
  showGame() {
    cover.hidden = true;
    canvas.focus();
  },
  /**
   * Only the title screen has room for the link to the playground.
   * @param {boolean} isShown
   */
  showLink(isShown) {
    byId("to-playground", HTMLElement).hidden = !isShown;
  },
  /** @param {(bytes: Uint8Array) => void} take */
  async fetchLargeFont(take) {
    const response = await fetch(new URL("chinese.ttf", import.meta.url));
    if (response.ok) take(new Uint8Array(await response.arrayBuffer()));
  },
  /** @param {string} name */
  read(name) {
    try {
      return localStorage.getItem(storageKey(name));
    } catch {
      // Blocked storage holds nothing. The first write tells the player.
      return null;
    }
  },
  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    try {
      localStorage.setItem(storageKey(name), text);
      return null;
    } catch (error) {
      return String(error);
    }
  },
};

/** A browser keeps sound off until the player has done something. */
function resumeSoundOnInput() {
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const type of ["pointerup", "keydown"]) {
        addEventListener(type, () => this.state === "suspended" && this.resume(), { capture: true });
      }
    }
  };
}

/** The game takes every key, which would leave none to reload the page with. */
function leaveKeysToTheBrowser() {
  addEventListener(
    "keydown",
    (event) => {
      const isShortcut = (event.ctrlKey || event.metaKey) && ["r", "l", "c", "v", "x"].includes(event.key);
      if (isShortcut || ["F5", "F11", "F12"].includes(event.key)) event.stopPropagation();
    },
    { capture: true },
  );
}

async function download() {
  const response = await fetch(new URL("reward_demo_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  // Not `Content-Length`, which counts the bytes as a server has compressed them.
  progress.max = GAME_BYTES;
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  // Not every file server knows this type.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

async function main() {
  document.documentElement.lang = isChinese ? "zh-Hans" : "en";
  // Chromium may keep the boxes of words that it laid out before their font came.
  await document.fonts.load('1em "Page words"', words.playground).catch(() => {});
  byId("upright", HTMLElement).textContent = words.upright;
  byId("to-playground", HTMLElement).textContent = words.playground;
  if (!document.createElement("canvas").getContext("webgl2")) return say(words.noWebGl);
  say(words.loading);
  const game = await download().catch((error) => say(`${words.noDownload} (${error})`));
  if (!game) return;
  say(words.starting);
  Object.assign(globalThis, { page });
  resumeSoundOnInput();
  leaveKeysToTheBrowser();
  addEventListener("error", () => say(words.crashed));
  canvas.addEventListener("webglcontextlost", () => say(words.crashed));
  await start({ module_or_path: game });
}

await main();
