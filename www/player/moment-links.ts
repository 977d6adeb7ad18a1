// Plain links in the prose, such as <a href="#clicks:late">, which lead to a moment of the player with that id.

export function followMomentLinks(element: Element, go: (name: string) => void, signal: AbortSignal): void {
  const follow = (hash: string) => {
    const prefix = `#${encodeURI(element.id)}:`;
    if (!element.id || !hash.startsWith(prefix)) return false;
    element.scrollIntoView({ block: 'nearest' });
    go(decodeURIComponent(hash.slice(prefix.length)));
    return true;
  };
  const click = (event: MouseEvent) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    const isPlain = !event.ctrlKey && !event.metaKey && !event.shiftKey;
    if (isPlain && link?.pathname === location.pathname && follow(link.hash)) event.preventDefault();
  };
  // Before a documentation site's router takes the click.
  addEventListener('click', click, { capture: true, signal });
  follow(location.hash);
}
