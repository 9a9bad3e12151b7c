"""One grammar of terms, one reader of tables and one rule for titles. None knows a puzzle."""
