// By mail, one message may fight a whole assault. Someone at the board is there to be asked again.

import { ask } from "../desk/server.js";
import { withLine } from "../desk/writing.js";

const SAYS_WHO_IS_CONSULTED = /^[^#\n]*\bconsult\b/im;

/**
 * The first turn's orders, with CONSULT ME unless they say otherwise.
 * @param {string} text
 * @returns {string}
 */
export function consultingMe(text) {
  if (SAYS_WHO_IS_CONSULTED.test(text)) return text;
  return withLine(text.trim() ? text.trimEnd().split("\n") : [], "CONSULT ME").join("\n");
}

/**
 * The first turn's saved orders, with the goals and warnings that pressing Ready would give them.
 * @template {{step: number, text: string, ready: boolean}} Answer
 * @param {Answer} answer
 * @returns {Promise<Answer>}
 */
export async function asIfReady(answer) {
  const text = consultingMe(answer.text);
  if (answer.ready || text === answer.text) return answer;
  const { deck, warnings } = await ask("orders/check/", "POST", { step: answer.step, text });
  return { ...answer, deck, warnings };
}
