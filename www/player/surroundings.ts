// Finds the host page's language and dark mode, and says when they may have changed.

import { chooseLanguage, type Language } from '../runtime/messages.js';

/** An element and its ancestors, across shadow roots. */
function* lineage(element: Element): Generator<Element> {
  for (let node: Element | undefined = element; node; ) {
    yield node;
    node = node.parentElement ?? (node.getRootNode() as Partial<ShadowRoot>).host;
  }
}

export function languageAround(element: Element): Language {
  const tag = [...lineage(element)].map((node) => node.getAttribute('lang')).find(Boolean);
  return chooseLanguage(tag ? [tag] : navigator.languages);
}

let swatch: CanvasRenderingContext2D | null | undefined;

/** Every site marks its dark mode in its own way, but all of them make their text light. */
export function isDarkAround(element: Element): boolean {
  swatch ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  if (!swatch) return false;
  // Painting it reads every colour syntax, oklch() included.
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillStyle = getComputedStyle(element).color;
  swatch.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = swatch.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}

/** Calls `changed` until `signal` aborts. */
export function watchSurroundings(changed: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(changed);
  for (const node of [document.documentElement, document.body])
    if (node) observer.observe(node, { attributes: true });
  signal.addEventListener('abort', () => observer.disconnect());
  for (const query of ['(prefers-color-scheme: dark)', '(prefers-reduced-motion: reduce)']) {
    matchMedia(query).addEventListener('change', changed, { signal });
  }
  // Zooming the page changes the pixel ratio.
  addEventListener('resize', changed, { signal });
}
