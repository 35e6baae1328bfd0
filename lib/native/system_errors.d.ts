export function listErrors(): [errno: number, name: string, message: string][];
