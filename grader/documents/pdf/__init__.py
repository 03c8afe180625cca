"""Setting documents with Typst, in batches that are kept and joined."""
