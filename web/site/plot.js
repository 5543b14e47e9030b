// Chances over a number, as bars or as a line.

import { element } from "./dom.js";
import { figure, percent } from "./figures.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 385, 10, 170];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} caption
 * @param {"bars" | "line"} kind
 * @param {Point[]} points in order, each with its chance
 */
export function plot(caption, kind, points) {
  const xs = points.map(([x]) => x);
  const [low, high] = [Math.min(...xs), Math.max(...xs)];
  const gaps = xs.slice(1).map((x, at) => x - (xs[at] ?? x));
  const margin = kind === "bars" ? Math.min(...gaps, high - low || 1) / 2 : 0;
  const most = kind === "line" ? 1 : Math.max(...points.map(([, chance]) => chance));
  /** @param {number} x */
  const across = (x) => LEFT + ((x - low + margin) / (high - low + 2 * margin)) * (RIGHT - LEFT);
  /** @param {number} chance */
  const up = (chance) => BOTTOM - (chance / most) * (BOTTOM - TOP);

  const picture = shape("svg", { viewBox: "0 0 400 195", role: "img", "aria-label": caption });
  for (const chance of [0, most / 2, most]) {
    const y = up(chance);
    picture.append(
      shape("line", { x1: LEFT, x2: RIGHT, y1: y, y2: y }),
      shape("text", { x: LEFT - 6, y: y + 4, "text-anchor": "end" }, percent(chance)),
    );
  }
  for (const x of new Set(xs.length > 6 ? [low, xs[xs.length >> 1] ?? low, high] : xs)) {
    picture.append(shape("text", { x: across(x), y: BOTTOM + 16, "text-anchor": "middle" }, figure(x)));
  }
  if (kind === "line") {
    picture.append(shape("polyline", { points: points.map(([x, y]) => `${across(x)},${up(y)}`).join(" ") }));
  }
  const width = Math.max((across(low + margin) - across(low)) * 1.7, 2);
  for (const [x, chance] of kind === "bars" ? points : []) {
    const place = { x: across(x) - width / 2, y: up(chance), width, height: BOTTOM - up(chance) };
    picture.append(shape("rect", place, shape("title", {}, `${figure(x)}: ${percent(chance)}`)));
  }
  return element("figure", {}, element("figcaption", {}, caption), picture);
}
