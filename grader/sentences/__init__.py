"""Marking a written interpretation, component by component, from what its words say."""
