<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';

  interface Props extends HTMLButtonAttributes {
    icon: IconNode;
    label: string;
  }

  let { icon, label, title = label, ...attributes }: Props = $props();
</script>

<button type="button" class="icon" aria-label={label} {title} {...attributes}><Icon of={icon} /></button>
