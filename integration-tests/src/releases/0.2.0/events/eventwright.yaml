rules:
  SENSITIVE_NAME: error
