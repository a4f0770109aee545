"""The resource-free campaign (C32 to C36): what it does in place of RP, yards and task forces."""
