import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  // Unit tests too need Svelte's browser build, since effects do not run in the other.
  resolve: { conditions: [...defaultClientConditions] },
  build: {
    // The content security policy allows no data: URLs, so nothing may be inlined.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    // What the first frame needs is one file, since each request goes to the app's process and back.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'first', tags: ['$initial'] }] } } },
  },
});
