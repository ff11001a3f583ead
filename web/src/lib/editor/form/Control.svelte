<!-- @component The control for one value, chosen by its JSON Schema and role. -->
<script lang="ts">
  import type { Component } from "svelte";
  import ChoiceControl from "./ChoiceControl.svelte";
  import CodeControl from "./CodeControl.svelte";
  import DeclaredControl from "./DeclaredControl.svelte";
  import FieldPicker from "./FieldPicker.svelte";
  import JsonControl from "./JsonControl.svelte";
  import ListControl from "./ListControl.svelte";
  import NamePicker from "./NamePicker.svelte";
  import NumberControl from "./NumberControl.svelte";
  import ObjectControl from "./ObjectControl.svelte";
  import RecordControl from "./RecordControl.svelte";
  import { controlOf, type Control } from "./schema.ts";
  import type { ControlProps } from "./scope.ts";
  import SwitchControl from "./SwitchControl.svelte";
  import TextControl from "./TextControl.svelte";
  import UnionControl from "./UnionControl.svelte";
  import ValueControl from "./ValueControl.svelte";

  let props: ControlProps = $props();

  const CONTROLS: Record<Control, Component<ControlProps>> = {
    field: FieldPicker,
    new_field: TextControl,
    expression: CodeControl,
    prompt: CodeControl,
    code: CodeControl,
    regex: TextControl,
    long_text: TextControl,
    model: NamePicker,
    dataset: NamePicker,
    field_schema: DeclaredControl,
    choice: ChoiceControl,
    switch: SwitchControl,
    number: NumberControl,
    text: TextControl,
    list: ListControl,
    record: RecordControl,
    object: ObjectControl,
    union: UnionControl,
    value: ValueControl,
    json: JsonControl,
  };

  /** A longer list is edited as JSON, which stays quick at any length. */
  const MOST_ENTRIES = 100;

  const control = $derived(controlOf(props.schema));
  const long = $derived(control === "list" && Array.isArray(props.value) && props.value.length > MOST_ENTRIES);
  const Chosen = $derived(CONTROLS[long ? "json" : control]);
</script>

<Chosen {...props} />
