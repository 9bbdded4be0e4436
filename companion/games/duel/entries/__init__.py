"""The duel's own commands: how each is read, applied and spelt out again."""
