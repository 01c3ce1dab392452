import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  // The content security policy allows no data: URLs, so nothing may be inlined.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
});
