// Portraits and names. A face follows from the seat's number alone, so it says nothing of a role.

import { drawing, h, label, tame, title } from "./dom.js";

const HATS = [
  "M20 24l3-13q5 2 9 0 4 2 9 0l3 13q8 0 10 3-22 7-44 0 2-3 10-3z",
  "M19 27q-1-17 13-17t13 15q5 2 5 6-14-7-33-1 0-2 2-3z",
  "M22 23L21 6h22l-1 17q6 0 8 3-18 5-36 0 2-3 8-3z",
  "M18 40q-4-25 14-25t14 25l-4 1q2-9-2-16-8 4-17 3-2 6-1 13zM26 12a6 6 0 1112 0 6 6 0 01-12 0z",
  "M19 26q-3-12 13-12t15 8l7 5q-15-1-35 1z",
  "M22 22q0-10 10-10t10 10q12 0 17 7-27-4-54 2 5-8 17-9z",
  "M21 24q0-13 11-13t11 13q5 0 6 2-17 5-34 0 1-2 6-2z",
];
const BUST = "M21 32a11 12 0 1122 0 11 12 0 01-22 0z";
const COAT = "M8 66q1-16 17-19l7 9 7-9q16 3 17 19z";

export const hue = (seat) => Math.round((seat * 137.5 + 28) % 360);

export function face(seat) {
  const paths = { skin: BUST, coat: COAT, hat: HATS[seat % HATS.length] };
  return h("span.face", { "--hue": hue(seat) }, drawing("0 0 64 64", "portrait", paths));
}

export const name = (names, seat) => h("bdi.name", { "--hue": hue(seat) }, tame(names[seat] ?? "?"));

/** A move in short, such as "Kill Bo". */
export const written = (names, verb, args) =>
  [title(verb), args.map((arg, index) => [index ? ", " : " ", typeof arg === "number" ? name(names, arg) : label(arg)])];

/** The server writes a name into a sentence as its seat between two private-use characters. */
const NAMED = /\ue000(\d+)\ue001/g;

export const sentence = (names, text) =>
  text.split(NAMED).map((part, index) => (index % 2 ? name(names, Number(part)) : tame(part)));

export const plain = (names, text) => text.replace(NAMED, (_, seat) => names[seat]);
