// Runs before the first paint, so that neither the wrong page nor the wrong language flashes by.

import { loadPreferences } from '../storage/local.js';
import { applyLook } from './look.js';
import { isAtDoor } from './places.js';

applyLook(loadPreferences());
document.documentElement.classList.toggle('playground', !isAtDoor());
