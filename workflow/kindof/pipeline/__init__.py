"""From a study to jobs: validation, planning, and knowing what is out of date."""
