//! JSON Schemas in the plain form that every provider takes: no references, no nulls, and no choice at the top.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

pub(super) fn of<T: JsonSchema>() -> Map<String, Value> {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(simplify)).with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.remove("description");
    schema.ensure_object().entry("properties").or_insert(json!({}));
    std::mem::take(schema.ensure_object())
}

/// One proposal in the arguments themselves, or several under `proposals`.
pub(super) fn of_one_or_several<T: JsonSchema>() -> Map<String, Value> {
    let mut schema = of::<T>();
    let mut item = Value::Object(schema.clone());
    // They would only repeat those beside them.
    drop_descriptions(&mut item);
    let description = "Several at once, each with the fields above, in place of those fields. All are stored, or none.";
    schema["properties"]["proposals"] = json!({ "type": "array", "description": description, "items": item });
    schema.shift_remove("required");
    schema
}

fn drop_descriptions(schema: &mut Value) {
    let Some(fields) = schema.as_object_mut() else { return };
    fields.retain(|key, value| key != "description" || !value.is_string());
    fields.values_mut().for_each(drop_descriptions);
}

fn simplify(schema: &mut Schema) {
    let Some(fields) = schema.as_object_mut() else { return };
    fields.shift_remove("format");
    fields.shift_remove("default");
    for key in ["type", "enum", "anyOf"] {
        if let Some(Value::Array(options)) = fields.get_mut(key) {
            options.retain(|option| !option.is_null() && option != "null" && option["type"] != "null");
        }
    }
    if let Some([only]) = fields.get("type").and_then(Value::as_array).map(Vec::as_slice) {
        fields["type"] = only.clone();
    }
    if let Some([Value::Object(only)]) = fields.get("anyOf").and_then(Value::as_array).cloned().as_deref() {
        fields.shift_remove("anyOf");
        fields.extend(only.clone());
    }
}
