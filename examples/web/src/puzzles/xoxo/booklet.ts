/** Eight challenges from SmartGames' booklet, as listed by github.com/MaxMan79/IQ-XOXO-Solver. */

import type { Board } from "./board";

export const BOOKLET: readonly { number: number; level: string; board: Board }[] = [
  {
    number: 1,
    level: "starter",
    board: ["ZZUUUW....", "VZUTUWW...", "VZZTTTWW..", "VVVTYYYY.L", "IIIIIYLLLL"],
  },
  {
    number: 8,
    level: "starter",
    board: ["PPUUUY....", "PPUTUY.ZZ.", "PWWTYY..Z.", "WWTTTY..ZZ", "WIIIII...."],
  },
  {
    number: 13,
    level: "junior",
    board: ["I...PPPTTT", "I...WPPZT.", "I..WWZZZT.", "I.WWYZ....", "I.YYYY...."],
  },
  {
    number: 56,
    level: "expert",
    board: [".W........", ".WW...T..V", "..WWTTT..V", "......TVVV", ".........."],
  },
  {
    number: 69,
    level: "expert",
    board: ["..........", "..........", "....PP....", "....PPL...", "IIIIIPLLLL"],
  },
  {
    number: 89,
    level: "master",
    board: [".........I", ".......T.I", ".....TTT.I", ".......T.I", ".........I"],
  },
  {
    number: 96,
    level: "master",
    board: ["..........", "..........", "..........", "...L..NN..", "LLLL...NNN"],
  },
  {
    number: 101,
    level: "wizard",
    board: ["..........", "...ZZ.....", "...Z......", "..ZZ......", ".........."],
  },
];
