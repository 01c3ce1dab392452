<!-- A labelled text field that grows with its text. -->
<script lang="ts">
  let { label, value = $bindable() }: { label: string; value: string } = $props();
</script>

<label class="field">
  <span class="caption">{label}</span>
  <span class="sizer" data-text={value}><textarea rows="1" bind:value></textarea></span>
</label>
