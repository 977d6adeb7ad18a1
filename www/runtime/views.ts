import type { View } from './generated.js';

export const VIEWS: readonly View[] = ['timeline', 'clocks', 'pipeline', 'compare'];
