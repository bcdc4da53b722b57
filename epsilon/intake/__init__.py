"""Keep the working documents true to the folders, files and uploads that they came from."""
