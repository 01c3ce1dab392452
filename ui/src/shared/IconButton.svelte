<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    icon: Component;
    label: string;
  }

  let { icon: Icon, label, title = label, ...attributes }: Props = $props();
</script>

<button type="button" class="icon" aria-label={label} {title} {...attributes}><Icon /></button>
