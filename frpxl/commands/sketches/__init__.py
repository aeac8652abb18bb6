"""The pictures at the top of the template's sheets. They are committed, so that every computer builds one template."""
