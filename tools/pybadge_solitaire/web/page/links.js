/** A deal as a link: index.html?game=GAME&deal=N. */

import { ask, notify, onClick, openDialog, part, signed, write } from "./page.js";

/** @typedef {import("./handheld.js").Handheld} Handheld */

const LONGEST_QUOTE = 24;
const SENTENCE_END = /[\s.,;:!?)\]>'"’”]+$/;

/** The address's query, less what a mail or a chat may have done to it. */
function tidyQuery() {
  const query = new URLSearchParams();
  const pairs = [...new URLSearchParams(location.search)];
  for (const [index, [name, value]] of pairs.entries()) {
    const tidy = index === pairs.length - 1 ? value.replace(SENTENCE_END, "") : value;
    query.append(name.toLowerCase().replace(/^(amp;)+/, ""), tidy);
  }
  return query;
}

/** @param {string} text */
function quoted(text) {
  return `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;
}

/**
 * @param {URLSearchParams} query
 * @param {import("./board.js").Facts} facts
 * @returns {{kind: number, deal: number} | string} Or else what is wrong.
 */
function readLink(query, facts) {
  const [game, deal] = [query.get("game"), query.get("deal")];
  const kind = facts.games.findIndex(([name]) => name === game?.toLowerCase());
  if (!deal) return "it has no deal number, so it may have been cut short";
  if (!game) return "it names no game";
  if (kind < 0) return `there is no game called ${quoted(game)}`;
  if (/^\d+$/.test(deal) && Number(deal) >= 1 && Number(deal) <= facts.lastDeal) {
    return { kind, deal: Number(deal) };
  }
  return `the deal ${quoted(deal)} is not a number from 1 to ${facts.lastDeal}`;
}

/** @param {import("./board.js").Game} game @param {string} title */
function atStake(game, title) {
  const cost = game.score === null ? "counts as a loss" : `scores ${signed(game.score)}`;
  const state = game.stuck
    ? `Your game of ${title} has ended without a win.`
    : `You have a game of ${title} in progress.`;
  const round = game.placeInRound
    ? ` It is deal ${game.placeInRound} of round ${game.round}, so that goes on the scorecard.`
    : "";
  return `${state} Leaving it ${cost}.${round}`;
}

/** @param {Handheld} handheld @param {{kind: number, deal: number}} link */
async function openDeal(handheld, { kind, deal }) {
  const { games } = handheld.board.facts;
  const game = handheld.board.gameInHand();
  if (kind === game.kind && deal === game.deal && !game.over) return;
  const title = `Play ${games[kind][1]}, deal ${deal}?`;
  const waiting = game.waiting.find((each) => each.kind === kind && !each.held);
  const goesOn = waiting?.deal === deal;
  const stakes = [];
  if (game.costs && (kind === game.kind || !game.canWait)) {
    stakes.push(atStake(game, games[game.kind][1]));
  }
  if (waiting?.costs && !goesOn) {
    stakes.push(`A game of ${games[kind][1]} is waiting. Leaving it counts as a loss.`);
  }
  if (stakes.length && !(await ask(title, stakes.join(" "), "Yes, leave it"))) return;
  handheld.followOtherTabs();
  // Another tab may have played on while the question waited.
  const same = JSON.stringify(handheld.board.gameInHand()) === JSON.stringify(game);
  if (same) handheld.startGame(kind, goesOn ? 0 : deal);
  else await openDeal(handheld, { kind, deal });
}

/** @param {Handheld} handheld */
export async function followLink(handheld) {
  const query = tidyQuery();
  // A link may be cut off even within its first word.
  if (!["g", "ga", "gam", "game", "deal"].some((name) => query.has(name))) return;
  const link = readLink(query, handheld.board.facts);
  if (typeof link === "string") notify(`That link is not a deal: ${link}.`);
  else await openDeal(handheld, link);
  history.replaceState(null, "", location.pathname); // or a reload would deal it again
}

/** @param {Handheld} handheld */
export function wireSharing(handheld) {
  const field = part("link", HTMLInputElement);
  const canSend = "share" in navigator;
  if (canSend) write("send-link", "Send link");
  onClick("open-share", () => {
    const { kind, deal } = handheld.board.gameInHand();
    const [name, title] = handheld.board.facts.games[kind];
    field.value = new URL(`index.html?game=${name}&deal=${deal}`, location.href).href;
    write("share-title", `Share ${title}, deal ${deal}`);
    write("share-outcome", "");
    openDialog("share");
    part("send-link", HTMLElement).focus();
  });
  onClick("send-link", async () => {
    try {
      if (canSend) return await navigator.share({ url: field.value });
      await navigator.clipboard.writeText(field.value);
      write("share-outcome", "Copied.");
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return; // they cancelled
      field.select();
      write("share-outcome", "You can copy the link above by hand.");
    }
  });
}
