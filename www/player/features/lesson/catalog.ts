// The lessons that come with Latecomer. Each is a download of its own.

import type { Scenario } from '../../../runtime/format.js';
import contents from './contents.json';

export { contents };

const files = import.meta.glob<Scenario>('../../../lessons/*.json', { import: 'default' });

export async function loadLesson(name: string): Promise<Scenario> {
  const load = files[`../../../lessons/${name}.json`];
  if (load) return load();
  const names = contents.map((lesson) => lesson.name).join(', ');
  throw new Error(`There is no lesson named "${name}". Use one of: ${names}.`);
}
