// Draws the channel as one person sees it, and sends what they do.

import { FIRST_PLAYER, STOPPED, ask, become, me } from "./api.js";
import { setClock, showTime } from "./clock.js";
import { startComposer } from "./composer.js";
import { closeDialog, openForm } from "./dialogs.js";
import { $, button, notice } from "./dom.js";
import { drawMessage } from "./messages.js";
import { atEnd, bringIntoView, toEnd } from "./scrolling.js";

const POLL = 1000; // ms; it brings what was done in another tab
const drawn = new Map(); // each message's id, to its JSON and its element
let seen = "";
let queue = Promise.resolve();
let pending = 0;

// One thing at a time, so that an old view never replaces a newer one.
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(reportError);
  return done;
}

function busy(work) {
  pending += 1;
  document.body.ariaBusy = true;
  return inTurn(work).finally(() => (document.body.ariaBusy = --pending > 0));
}

function drawPeople({ people, messages }) {
  const choose = (name) =>
    Object.assign(button("", () => switchTo(name), name), { ariaPressed: name === me() });
  $("#people").replaceChildren("You:", ...people.map(choose));
  // Nobody else is really here, so say when the game has called on somebody else.
  const pinged = messages.findLast((each) => each.pings.length)?.pings ?? [];
  const other = !pinged.includes(me()) && pinged[0];
  $("#waiting").hidden = !other;
  if (other) $("#waiting").replaceChildren(`The last ping was for ${other}. `, button("", () => switchTo(other), `Be ${other}`));
}

// The welcome soon scrolls away, so its commands wait by the box until they have been used.
function drawUntried({ messages }) {
  const examples = [...$("#untried").children];
  for (const example of examples) {
    example.hidden = messages.some((each) => each.used === example.textContent.split(" ")[0]);
  }
  $("#untried").hidden = messages.length < 2 || me() !== FIRST_PLAYER || examples.every((each) => each.hidden);
}

async function drawMessages(view) {
  const ids = new Set(view.messages.map((each) => each.id));
  for (const [id, { article }] of drawn) {
    if (!ids.has(id) && drawn.delete(id)) article.remove();
  }
  for (const message of view.messages) {
    const json = JSON.stringify(message);
    const old = drawn.get(message.id);
    if (old?.json === json) continue;
    const article = drawMessage(message, view, tap);
    if (old) old.article.replaceWith(article);
    else $("#messages").append(article);
    drawn.set(message.id, { json, article });
  }
  // Scrolling needs their heights.
  await Promise.allSettled([...document.images].filter((each) => !each.complete).map((each) => each.decode()));
  $("main").getBoundingClientRect(); // laying out is what asks for a font
  await document.fonts.ready;
}

async function refresh() {
  const view = await ask("view", { seen });
  if (view.problem) return notice(view.problem);
  if ($("#notice").textContent === STOPPED) notice("");
  seen = view.version;
  setClock(view.now);
  document.querySelectorAll("time").forEach(showTime);
  if (!view.messages) return;
  const following = atEnd();
  drawPeople(view);
  drawUntried(view);
  await drawMessages(view);
  if (following) toEnd();
}

function act(request) {
  return busy(async () => {
    const answer = await ask("do", { body: request });
    notice(answer.problem ?? "");
    if (answer.problem) return answer;
    const { form, reply } = answer;
    const fresh = reply?.filter((id) => !drawn.has(id)); // the rest were edited where they stand
    await refresh();
    if (request.type === "submit") closeDialog();
    const submit = async (values) => (await tap({ type: "submit", form: form.custom_id, values })).problem;
    if (form) openForm(form, submit);
    else if (reply) bringIntoView((fresh.length ? fresh : reply).flatMap((id) => drawn.get(id)?.article ?? []));
    else if (request.type === "send") toEnd();
    return answer;
  });
}

// As in Discord, a control does nothing while the last tap is being answered.
const tap = async (request) => (pending ? {} : act(request));

function switchTo(name) {
  return busy(async () => {
    become(name);
    notice("");
    seen = "";
    drawn.clear();
    $("#messages").replaceChildren();
    await refresh();
    // The welcome comes first, until something has happened.
    if (drawn.size > 1) toEnd();
    else bringIntoView([$("#welcome")]);
  });
}

$("#wait").onclick = async () => notice((await act({ type: "wait" })).problem ?? "An hour has passed.");
startComposer(act);
// The channel has a fight in it, so an evening gets a thread, as it would on a server.
$("#play").onclick = async () => {
  await act({ type: "thread" });
  await act({ type: "send", line: "/play" });
};
switchTo(me()).then(async () => {
  if (!seen) await switchTo(FIRST_PLAYER); // the address named nobody
  for (;;) {
    await new Promise((wake) => setTimeout(wake, POLL));
    await inTurn(refresh);
  }
});
