"""The ARS: dice-pool battles between armies."""
