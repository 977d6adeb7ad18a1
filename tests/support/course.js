// The lessons that come with Latecomer.

import { readFileSync } from 'node:fs';

const at = (path) => new URL(`../../${path}`, import.meta.url);
const json = (path) => JSON.parse(readFileSync(at(path), 'utf8'));

export const contents = json('www/player/features/lesson/contents.json');
export const lessonNamed = (name) => json(`www/lessons/${name}.json`);
