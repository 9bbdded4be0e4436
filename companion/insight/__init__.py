"""What the log and the rules can tell a table: odds, forecasts and the dice report."""
