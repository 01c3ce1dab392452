import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  // Unit tests too need Svelte's browser build, since effects do not run in the other.
  resolve: { conditions: [...defaultClientConditions] },
  // The content security policy allows no data: URLs, so nothing may be inlined.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
});
