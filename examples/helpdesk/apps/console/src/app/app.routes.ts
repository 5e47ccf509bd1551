import { Routes } from '@angular/router';

export const routes: Routes = [
  { path: '', pathMatch: 'full', redirectTo: 'replies' },
  { path: 'replies', loadComponent: () => import('./replies/replies.component').then((m) => m.RepliesComponent) },
];
