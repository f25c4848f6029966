"""The DBA variant: elements on a table, with concealed pits and command morale."""
