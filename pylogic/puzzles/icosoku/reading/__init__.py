"""From text to a Description. Nothing here knows the IcoSoKu class, which loads its solids here."""
