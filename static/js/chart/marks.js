// Purchases, milestones and resets, drawn along a chart's time axis.
import { color } from "../page/theme.js";

/** @import uPlot from "../../vendor/uplot/uplot.js" */
/** @import { Mark } from "./history.js" */

const TOKENS = { purchase: "muted", milestone: "warn", reset: "bad" };

/**
 * A purchase is a notch at the foot, a milestone a dashed line, and a reset a solid one. Names go where they fit.
 * @param {uPlot} plot
 * @param {Mark[]} marks
 * @param {string} family The font of the names.
 */
export function drawMarks(plot, marks, family) {
  const { ctx, bbox } = plot;
  const scale = devicePixelRatio;
  const [right, bottom] = [bbox.left + bbox.width, bbox.top + bbox.height];
  let free = 0;
  ctx.save();
  ctx.font = `${10 * scale}px ${family}`;
  ctx.textAlign = "left";
  ctx.textBaseline = "bottom";
  ctx.lineWidth = scale;
  const notches = new Path2D();
  for (const { tick, kind, name } of marks.toSorted((a, b) => a.tick - b.tick)) {
    const x = Math.round(plot.valToPos(tick, "x", true)) + 0.5;
    if (x < bbox.left || x > right + 1) continue;
    if (kind === "purchase") {
      notches.rect(x - scale / 2, bottom - 6 * scale, scale, 6 * scale);
      continue;
    }
    ctx.strokeStyle = ctx.fillStyle = color(TOKENS[kind]);
    ctx.setLineDash(kind === "milestone" ? [3 * scale, 3 * scale] : []);
    ctx.globalAlpha = 0.6;
    ctx.beginPath();
    ctx.moveTo(x, bottom);
    ctx.lineTo(x, bbox.top);
    ctx.stroke();
    const { width } = ctx.measureText(name);
    const start = Math.min(x - 2 * scale, right - width);
    if (start < free) continue;
    ctx.globalAlpha = 1;
    ctx.fillText(name, start, bbox.top - 2 * scale);
    free = start + width + 8 * scale;
  }
  ctx.fillStyle = color(TOKENS.purchase);
  ctx.globalAlpha = 0.8;
  ctx.fill(notches);
  ctx.restore();
}

/**
 * Names what happened within a few pixels of the pointer.
 * @param {uPlot} plot
 * @param {Mark[]} marks
 */
export function marksAtCursor(plot, marks) {
  const { left = -1 } = plot.cursor;
  const near = left < 0 ? [] : marks.filter((mark) => Math.abs(plot.valToPos(mark.tick, "x") - left) <= 4);
  const verbs = { purchase: "Bought", milestone: "Reached", reset: "Reset:" };
  const names = near.map(({ kind, name, count }) => `${verbs[kind]} ${name}${count > 1 ? ` ×${count}` : ""}`);
  return names.length > 5 ? [...names.slice(0, 4), `and ${names.length - 4} more`] : names;
}
