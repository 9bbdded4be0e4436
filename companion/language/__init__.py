"""The table language: a typed line becomes an entry, an instruction or a refusal."""
