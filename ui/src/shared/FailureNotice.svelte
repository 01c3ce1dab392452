<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Failure } from '$bindings/Failure';
  import Coded from './Coded.svelte';
  import { sentence } from './text';

  let { failure, children }: { failure: Failure; children?: Snippet } = $props();
</script>

<div class="notice red row wrap" role="alert">
  <p class="grow prose"><strong>{sentence(failure.cause)}</strong> <Coded text={failure.remedy ?? ''} /></p>
  {@render children?.()}
</div>

<style>
  p {
    flex-basis: 240px;
  }

  div :global(button) {
    color: var(--text);
  }
</style>
