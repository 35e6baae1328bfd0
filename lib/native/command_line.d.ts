export function listFlags(): [name: string, takesValue: boolean, isAllowedInNodeOptions: boolean][];
export function closestSpelling(word: string, candidates: string[]): string | undefined;
