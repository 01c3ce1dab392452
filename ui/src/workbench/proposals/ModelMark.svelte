<!-- Marks what is a model's and not a person's: by its icon and its outline, and not only by its colour. -->
<script lang="ts">
  import { Sparkles } from 'lucide';
  import Icon from '../../shared/Icon.svelte';

  let { text, isDoubt = false }: { text: string; isDoubt?: boolean } = $props();
</script>

<span class={['model-mark', { doubt: isDoubt }]}>
  <Icon of={Sparkles} /><span class="spoken">A model: </span>{text}
</span>

<style>
  .model-mark {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
    padding: 0 4px;
    border: 1px solid transparent;
    border-radius: 3px;
    color: var(--model);
    font-size: 11px;
    font-weight: 400;
    line-height: 15px;
    white-space: nowrap;
  }

  .doubt {
    border: 1px dashed var(--model);
    background: var(--model-tint);
    font-weight: 600;
  }

  .model-mark :global(svg.lucide) {
    width: 11px;
    height: 11px;
  }
</style>
