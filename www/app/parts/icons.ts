// The icons that only the full page uses.

export const MOON = { path: 'M13 9.8A5.5 5.5 0 0 1 6.2 3 5.5 5.5 0 1 0 13 9.8z' };
export const SUN = {
  path: 'M8 5.3a2.7 2.7 0 1 0 .01 0M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7',
};
export const KEYS = { path: 'M1.5 4h13v8h-13zM4.5 6.5h.01M8 6.5h.01M11.5 6.5h.01M5 9.5h6' };
export const PENCIL = { path: 'm2.5 13.5.8-3.3 7.7-7.7 2.5 2.5-7.7 7.7zM9.3 4.2l2.5 2.5' };
export const COPY = { path: 'M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3' };
export const TRASH = { path: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4' };
