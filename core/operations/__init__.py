"""What users can run. The toolbox, the API, the dock's forms and the reference derive from it."""
