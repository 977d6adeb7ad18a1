// A prediction: the answers, and why the chosen one is right or wrong.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { Words } from '../../../runtime/messages.js';
import type { Answer, Stop } from './format.js';
import { lessonText } from './text.js';

export function renderQuestion(
  words: Words,
  { text, answers }: NonNullable<Stop['question']>,
  isPrediction: boolean,
  given: number[],
  choose: (choice: number) => void,
): TemplateResult {
  const button = (answer: Answer, index: number) => {
    const state = given.includes(index) ? (answer.right ? 'right' : 'wrong') : '';
    return html`<button type="button" class="choice ${state}" aria-pressed=${given.at(-1) === index}
      @click=${() => choose(index)}><i aria-hidden="true">${{ right: '✓', wrong: '✕', '': '' }[state]}</i>
      <span>${lessonText(words, answer.text)}</span></button>`;
  };
  const last = answers[given.at(-1) ?? -1];
  const reply = ({ right, why }: Answer) =>
    html`<p class="reply ${right ? 'right' : 'wrong'}"><b>${words.say(right ? 'lesson.right' : 'lesson.wrong')}</b>
      ${lessonText(words, why)}</p>`;
  return html`<div class="task" role="group" aria-labelledby="ask">
    <p id="ask" class="ask"><span class="tag">${words.say(isPrediction ? 'lesson.predict' : 'lesson.diagnose')}</span> ${lessonText(words, text)}</p>
    ${answers.map(button)}
    <div role="status">${last ? reply(last) : nothing}</div>
  </div>`;
}
