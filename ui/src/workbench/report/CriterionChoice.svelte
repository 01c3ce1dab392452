<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import Choice from './Choice.svelte';

  let { value, onchoose }: { value: string; onchoose: (id: string) => void } = $props();
  const app = getApp();
  const names = $derived(new Map(app.rubric.criteria.map(({ id, short_name }) => [id, `${id} ${short_name}`])));
</script>

<Choice label="Criterion" wide {value} options={[...names.keys()]} text={(id) => names.get(id) ?? id} {onchoose} />
