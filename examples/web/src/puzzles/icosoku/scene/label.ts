import { CanvasTexture, Color, Sprite, SpriteMaterial, SRGBColorSpace } from "three";
import type { Peg } from "../toy";

export const HIGHLIGHT = "#ff5fa2";

const INK = "#20263a";
const STATE_COLOURS = { met: "#0e8a4f", missed: "#d12f3f" };

const PIXELS = 192;
const HEAD = { x: 0, y: 0, radius: 74, type: 72 };
const LETTER_BADGE = { x: -60, y: -60, radius: 32, type: 46 };
const STATE_BADGE = { x: 58, y: 58, radius: 26, type: 40 };

type Pen = OffscreenCanvasRenderingContext2D;

interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** The size of the text on it. */
  readonly type?: number;
}

interface Look {
  readonly colour: string;
  readonly chosen: boolean;
  readonly lettered: boolean;
}

/** The head of a peg, which always faces the player: its number, in a ring that fills with dots. */
export function pegLabel(peg: Peg, look: Look): Sprite {
  const canvas = new OffscreenCanvas(PIXELS, PIXELS);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) draw(pen, peg, look);
  const map = new CanvasTexture(canvas);
  map.colorSpace = SRGBColorSpace;
  return new Sprite(new SpriteMaterial({ map, alphaTest: 0.1 }));
}

function draw(pen: Pen, { wanted, dots, state, letter }: Peg, look: Look): void {
  pen.translate(PIXELS / 2, PIXELS / 2);
  if (look.chosen) disc(pen, { x: 0, y: 0, radius: 92 }, HIGHLIGHT);
  disc(pen, HEAD, state === "open" ? look.colour : STATE_COLOURS[state], String(wanted));
  if (state === "open") {
    pen.beginPath();
    pen.arc(0, 0, HEAD.radius - 6, -Math.PI / 2, ((2 * dots) / wanted - 0.5) * Math.PI);
    pen.lineWidth = 12;
    pen.strokeStyle = STATE_COLOURS.met;
    pen.stroke();
  } else {
    disc(pen, STATE_BADGE, "white", state === "met" ? "✓" : "!");
  }
  if (look.lettered) disc(pen, LETTER_BADGE, INK, letter);
}

function disc(pen: Pen, { x, y, radius, type = 0 }: Disc, fill: string, text = ""): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
  const { r, g, b } = new Color(fill);
  const luminance = 0.21 * r + 0.72 * g + 0.07 * b;
  pen.fillStyle = luminance > 0.22 ? INK : "white";
  pen.font = `700 ${type}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.fillText(text, x, y + type * 0.35);
}
