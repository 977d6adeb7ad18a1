import type { FeatureClass } from '../feature.js';
import { Compare } from './compare/compare.js';
import { FigureBar } from './figure/bar.js';
import { Inspector } from './inspector/inspector.js';
import { LessonSlot } from './lesson/slot.js';
import { Tables } from './tables.js';

export const FEATURES: FeatureClass[] = [FigureBar, Inspector, Compare, Tables, LessonSlot];
