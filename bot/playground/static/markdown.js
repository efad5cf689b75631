// As much of Discord's markdown as the bot writes.

import { time } from "./clock.js";
import { setLine } from "./composer.js";
import { el } from "./dom.js";

// As in Discord, tapping a command's name puts it in the box.
const command = (name) => el("a", { className: "mention", onclick: () => setLine(`${name} `) }, name);

const wrap = (tag) => (match, mention) => el(tag, {}, inline(match[1], mention));
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (match) => match[1]],
  [/`([^`]+)`/y, (match) => el("code", {}, match[1])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/y, wrap("u")],
  [/~~((?:\\.|[^\\])+?)~~/y, wrap("s")],
  [/\*(?=\S)((?:\\.|[^\\*])+)\*/y, wrap("em")],
  [/<(?:@&?|#)\d+>/y, (match, mention) => mention(match[0])],
  [/<(\/[a-z -]+):\d+>/y, (match) => command(match[1])],
  // The picture of a server's emoji is on Discord, so its name stands in.
  [/<a?(:\w+:)\d+>/y, (match) => match[1]],
  [/<t:(\d{1,12})(?::\w)?>/y, (match) => time(match[1], "relative")],
  [/.[^\\`*_~<]*/sy, (match) => match[0]],
];

function inline(text, mention) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, draw] of INLINE) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      nodes.push(draw(match, mention));
      at += match[0].length;
      break;
    }
  }
  return nodes;
}

function line(text, mention) {
  const [, marker, rest] = /^(#{1,3} |-# |)(.*)$/s.exec(text);
  if (marker.startsWith("#")) return el("h3", {}, inline(rest, mention));
  return el("p", { className: marker ? "small" : "" }, inline(rest, mention));
}

// `mention` draws a <@user>, <@&role> or <#channel>.
export function markdown(text, mention) {
  const blocks = text.split(/\n?(?<!\\)```\n?(.*?)\n?```\n?/s).flatMap((part, at) => {
    if (at % 2) return el("pre", {}, part);
    return part ? part.split("\n").map((each) => line(each, mention)) : [];
  });
  return el("div", { className: "text" }, blocks);
}
