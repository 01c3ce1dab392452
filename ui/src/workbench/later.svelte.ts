import type * as Parts from './later-parts';

/** The components that are loaded after the first frame. They then stay, for every audit that is opened. */
export const later = new (class {
  parts = $state.raw<typeof Parts>();

  async load(): Promise<void> {
    this.parts ??= await import('./later-parts');
  }
})();
