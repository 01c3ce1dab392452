import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './theme.css';
import './controls.css';

import { mount } from 'svelte';
import { call } from './api';
import App from './App.svelte';

const launching = call('launch', {});
// With the fonts at hand, the first screen is laid out once and not twice.
const fonts = ['Inter Variable', 'JetBrains Mono Variable'].map((name) => document.fonts.load(`1em "${name}"`));
// Svelte starts up while the core answers.
mount(App, {
  target: document.body,
  props: { launching: Promise.allSettled([launching, ...fonts]).then(() => launching) },
});
