// Model-written example: a booking form in steps, with react-hook-form, zod, a calendar and toasts.
"use client"

import { useState } from "react"
import { useForm } from "react-hook-form"
import { zodResolver } from "@hookform/resolvers/zod"
import * as z from "zod"
import { addDays, format, isMonday, startOfToday } from "date-fns"
import { CalendarIcon, Check, ChevronLeft, ChevronRight, UtensilsCrossed } from "lucide-react"
import { toast, Toaster } from "sonner"

import { Button } from "@/components/ui/button"
import { Calendar } from "@/components/ui/calendar"
import { Card, CardContent, CardDescription, CardFooter, CardHeader, CardTitle } from "@/components/ui/card"
import { Checkbox } from "@/components/ui/checkbox"
import { Form, FormControl, FormDescription, FormField, FormItem, FormLabel, FormMessage } from "@/components/ui/form"
import { Input } from "@/components/ui/input"
import { Popover, PopoverContent, PopoverTrigger } from "@/components/ui/popover"
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from "@/components/ui/select"
import { Textarea } from "@/components/ui/textarea"
import { ToggleGroup, ToggleGroupItem } from "@/components/ui/toggle-group"
import { cn } from "@/lib/utils"

const bookingSchema = z.object({
  date: z.date({ required_error: "Pick a date." }),
  time: z.string().min(1, "Pick a time."),
  guests: z.coerce.number().int().min(1).max(8),
  name: z.string().min(2, "Tell us who the table is for."),
  email: z.string().email("That email doesn't look right."),
  notes: z.string().max(200).optional(),
  terrace: z.boolean().default(false),
})

type Booking = z.infer<typeof bookingSchema>

const steps: Array<{ title: string; fields: (keyof Booking)[] }> = [
  { title: "Table", fields: ["date", "time", "guests"] },
  { title: "Details", fields: ["name", "email", "notes"] },
  { title: "Confirm", fields: [] },
]

const timeSlots = ["17:30", "18:00", "18:30", "19:00", "19:30", "20:00"]

function Stepper({ current }: { current: number }) {
  return (
    <ol className="flex items-center gap-2 pt-4">
      {steps.map((step, index) => (
        <li key={step.title} className="flex flex-1 items-center gap-2 last:flex-none">
          <span
            className={cn(
              "flex h-7 w-7 shrink-0 items-center justify-center rounded-full border text-xs font-medium",
              index <= current ? "border-primary bg-primary text-primary-foreground" : "text-muted-foreground",
            )}
          >
            {index < current ? <Check className="h-3.5 w-3.5" /> : index + 1}
          </span>
          <span className="text-sm">{step.title}</span>
          {index < steps.length - 1 && <span className="h-px flex-1 bg-border" />}
        </li>
      ))}
    </ol>
  )
}

export function BookingWizard() {
  const [step, setStep] = useState(0)
  const form = useForm<Booking>({
    resolver: zodResolver(bookingSchema),
    defaultValues: { date: addDays(startOfToday(), 1), time: "", guests: 2, name: "", email: "", notes: "", terrace: false },
  })
  const values = form.watch()

  async function next() {
    if (await form.trigger(steps[step].fields)) setStep((s) => s + 1)
  }

  function onSubmit(booking: Booking) {
    toast.success("Table booked", { description: `${format(booking.date, "EEEE d MMMM")} at ${booking.time}` })
    form.reset()
    setStep(0)
  }

  return (
    <div className="flex min-h-svh items-center justify-center bg-muted p-4">
      <Card className="w-full max-w-lg">
        <CardHeader>
          <CardTitle className="flex items-center gap-2">
            <UtensilsCrossed className="h-5 w-5" /> Reserve a table
          </CardTitle>
          <CardDescription>Open Tuesday to Sunday, from 17:30.</CardDescription>
          <Stepper current={step} />
        </CardHeader>
        <Form {...form}>
          <form onSubmit={form.handleSubmit(onSubmit)}>
            <CardContent className="space-y-4">
              {step === 0 && (
                <>
                  <div className="grid grid-cols-2 gap-4">
                    <FormField
                      control={form.control}
                      name="date"
                      render={({ field }) => (
                        <FormItem>
                          <FormLabel>Date</FormLabel>
                          <Popover>
                            <PopoverTrigger asChild>
                              <FormControl>
                                <Button variant={"outline"} className="w-full pl-3 text-left font-normal">
                                  {field.value ? format(field.value, "PP") : <span>Pick a date</span>}
                                  <CalendarIcon className="ml-auto h-4 w-4 opacity-50" />
                                </Button>
                              </FormControl>
                            </PopoverTrigger>
                            <PopoverContent className="w-auto p-0" align="start">
                              <Calendar
                                mode="single"
                                selected={field.value}
                                onSelect={field.onChange}
                                disabled={(date) => date < startOfToday() || isMonday(date)}
                                initialFocus
                              />
                            </PopoverContent>
                          </Popover>
                          <FormMessage />
                        </FormItem>
                      )}
                    />
                    <FormField
                      control={form.control}
                      name="guests"
                      render={({ field }) => (
                        <FormItem>
                          <FormLabel>Guests</FormLabel>
                          <Select onValueChange={field.onChange} value={String(field.value)}>
                            <FormControl>
                              <SelectTrigger>
                                <SelectValue />
                              </SelectTrigger>
                            </FormControl>
                            <SelectContent>
                              {Array.from({ length: 8 }, (_, i) => (
                                <SelectItem key={i} value={String(i + 1)}>
                                  {i + 1} {i === 0 ? "person" : "people"}
                                </SelectItem>
                              ))}
                            </SelectContent>
                          </Select>
                        </FormItem>
                      )}
                    />
                  </div>
                  <FormField
                    control={form.control}
                    name="time"
                    render={({ field }) => (
                      <FormItem>
                        <FormLabel>Time</FormLabel>
                        <ToggleGroup type="single" variant="outline" value={field.value} onValueChange={field.onChange} className="grid grid-cols-3 sm:grid-cols-6">
                          {timeSlots.map((slot) => (
                            <ToggleGroupItem key={slot} value={slot}>{slot}</ToggleGroupItem>
                          ))}
                        </ToggleGroup>
                        <FormMessage />
                      </FormItem>
                    )}
                  />
                </>
              )}

              {step === 1 && (
                <>
                  {(["name", "email"] as const).map((name) => (
                    <FormField
                      key={name}
                      control={form.control}
                      name={name}
                      render={({ field }) => (
                        <FormItem>
                          <FormLabel className="capitalize">{name}</FormLabel>
                          <FormControl>
                            <Input {...field} />
                          </FormControl>
                          <FormMessage />
                        </FormItem>
                      )}
                    />
                  ))}
                  <FormField
                    control={form.control}
                    name="notes"
                    render={({ field }) => (
                      <FormItem>
                        <FormControl>
                          <Textarea placeholder="Allergies, birthdays, high chairs…" className="min-h-[60px] resize-none" {...field} />
                        </FormControl>
                        <FormDescription>{200 - (field.value?.length ?? 0)} characters left</FormDescription>
                      </FormItem>
                    )}
                  />
                </>
              )}

              {step === 2 && (
                <>
                  <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-2 rounded-lg bg-muted p-4 text-sm [&_dt]:text-muted-foreground">
                    <dt>When</dt>
                    <dd>{format(values.date, "PPPP")}, {values.time}</dd>
                    <dt>Party</dt>
                    <dd>{values.name}, table for {values.guests}</dd>
                    <dt>Contact</dt>
                    <dd>{values.email}</dd>
                  </dl>
                  <FormField
                    control={form.control}
                    name="terrace"
                    render={({ field }) => (
                      <FormItem className="flex flex-row items-center space-x-3 space-y-0">
                        <FormControl>
                          <Checkbox checked={field.value} onCheckedChange={field.onChange} />
                        </FormControl>
                        <FormLabel className="font-normal">Seat us on the terrace if it&apos;s dry</FormLabel>
                      </FormItem>
                    )}
                  />
                </>
              )}
            </CardContent>
            <CardFooter className="justify-between">
              <Button type="button" variant="ghost" disabled={step === 0} onClick={() => setStep(step - 1)}>
                <ChevronLeft /> Back
              </Button>
              {step < steps.length - 1 ? (
                <Button key="next" type="button" onClick={next}>
                  Continue <ChevronRight />
                </Button>
              ) : (
                <Button key="submit" type="submit">Book table</Button>
              )}
            </CardFooter>
          </form>
        </Form>
      </Card>
      <Toaster richColors position="top-center" />
    </div>
  )
}
