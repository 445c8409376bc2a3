export const isPersonId = (id: string | null | undefined): boolean => /^[UW][A-Z0-9]{2,}$/.test(id ?? '');
export const isGroupId = (id: string | null | undefined): boolean => /^S[A-Z0-9]{2,}$/.test(id ?? '');
