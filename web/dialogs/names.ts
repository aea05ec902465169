export type DialogName =
  | 'palette'
  | 'connect'
  | 'shortcuts'
  | 'documents'
  | 'share'
  | 'policies'
  | 'export'
  | 'import'
  | 'bindings'
  | 'outline'
  | 'compare'
  | 'lessons';
