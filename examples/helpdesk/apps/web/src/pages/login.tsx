import { Alert, Button, TextField } from '@helpdesk/ui';
import { zodResolver } from '@hookform/resolvers/zod';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import { z } from 'zod';

import { useSignIn } from '@/features/auth/api';

const loginSchema = z.object({
  email: z.string().email('Enter your email address'),
  password: z.string().min(1, 'Enter your password'),
});

type Credentials = z.infer<typeof loginSchema>;

export function LoginPage() {
  const navigate = useNavigate();
  const signIn = useSignIn();
  const { register, handleSubmit, formState } = useForm<Credentials>({ resolver: zodResolver(loginSchema) });

  const onSubmit = (credentials: Credentials) => signIn.mutate(credentials, { onSuccess: () => navigate('/tickets') });

  return (
    <form className="card login" onSubmit={handleSubmit(onSubmit)} noValidate>
      <h1>Helpdesk</h1>
      <TextField label="Email" type="email" error={formState.errors.email?.message} {...register('email')} />
      <TextField
        label="Password"
        type="password"
        error={formState.errors.password?.message}
        {...register('password')}
      />
      <Alert error={signIn.error} />
      <div className="actions">
        <Button type="submit" variant="primary" loading={signIn.isPending}>
          Sign in
        </Button>
      </div>
    </form>
  );
}
