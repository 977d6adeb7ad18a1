import { chooseLanguage, type Language } from '../../runtime/messages.js';
import type { Preferences } from '../storage/local.js';

/** Sets the page's language and theme, and returns that language. */
export function applyLook({ language = chooseLanguage(navigator.languages), theme }: Preferences): Language {
  document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
  document.documentElement.style.colorScheme = theme ?? '';
  return language;
}
